import { Module } from '@nestjs/common';
import { AgentsController } from './agents.controller.js';
import { CodeController } from './code.controller.js';

@Module({ controllers: [AgentsController] })
export class AgentRoutes {}

@Module({ controllers: [CodeController] })
export class CodeRoutes {}
