/** A handler's reply that is the bytes of its JSON already, and is sent as it is. */
export class Serialised<Reply> {
  constructor(readonly json: Buffer) {}

  parse(): Reply {
    return JSON.parse(this.json.toString()) as Reply;
  }
}
