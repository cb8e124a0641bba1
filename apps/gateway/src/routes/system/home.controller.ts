import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { open } from '../../access/access.js';
import { Route } from '../../http/route.js';
import { consolePage } from './console.js';

@Controller()
export class HomeController {
  @Route('GET /', { summary: 'The console', access: open, produces: ['text/html'] })
  page(@Res({ passthrough: true }) reply: FastifyReply): Promise<Buffer> {
    return consolePage(reply);
  }
}
