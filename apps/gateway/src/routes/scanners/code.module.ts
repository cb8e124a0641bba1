import { Module } from '@nestjs/common';
import { CodeController } from './code.controller.js';

@Module({ controllers: [CodeController] })
export class CodeRoutes {}
