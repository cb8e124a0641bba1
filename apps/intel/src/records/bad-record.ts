/** One record cannot be used. The message is the reason that the import reports. */
export class BadRecord extends Error {}
