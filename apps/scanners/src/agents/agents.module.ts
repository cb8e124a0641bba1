import { Module } from '@nestjs/common';
import { AgentScanner } from './agent-scanner.js';
import { AgentsController } from './agents.controller.js';

@Module({ controllers: [AgentsController], providers: [AgentScanner] })
export class AgentsModule {}
