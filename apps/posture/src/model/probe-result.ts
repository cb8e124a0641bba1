export interface Answer {
  method: string;
  status: number;
  isHtml: boolean;
  allowedOrigin: 'any' | 'reflected' | 'none';
  allowsCredentials: boolean;
}

/** What an endpoint answered to requests that had no credentials. No body is read. */
export interface Probe {
  at: string;
  answers: Answer[];
  /** Why the endpoint did not answer at all. */
  failure: string | null;
}
