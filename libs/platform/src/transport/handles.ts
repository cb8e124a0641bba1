import { MessagePattern } from '@nestjs/microservices';
import type { Message } from '#contracts';
import type { Serialised } from './serialised.js';

type HandlerDecorator<Request, Reply> = <
  Handler extends (request: Request) => Reply | Promise<Reply | Serialised<Reply>>,
>(
  target: object,
  name: string,
  descriptor: TypedPropertyDescriptor<Handler>,
) => void;

/** Marks a controller's method as the handler of a message, and checks its types against it. */
export function Handles<Request, Reply>(
  message: Message<Request, Reply>,
): HandlerDecorator<Request, Reply> {
  return (target, name, descriptor) => {
    MessagePattern(message.name)(target, name, descriptor);
  };
}
