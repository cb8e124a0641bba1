/** A handler's reply that is JSON already, and is sent as it is. */
export class Serialised<Reply> {
  constructor(readonly json: string) {}

  parse(): Reply {
    return JSON.parse(this.json) as Reply;
  }
}
