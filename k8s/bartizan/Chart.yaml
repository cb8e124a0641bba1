apiVersion: v2
name: bartizan
description: Self-hosted threat intelligence and AI security
type: application
version: 0.4.0
appVersion: 0.4.0
kubeVersion: '>=1.27.0-0'
