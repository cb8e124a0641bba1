- id: bartizan
  name: Bartizan
  description: Scans the staged files for flaws and secrets, following data through the project.
  # Not `language: node`, which installs a git URL globally. npm cannot do that when it needs a build.
  language: script
  entry: tools/scan-from-source.js --project .
  types: [text]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
