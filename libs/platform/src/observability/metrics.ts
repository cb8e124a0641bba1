export type Labels = Record<string, string | number>;

export interface MetricSpec {
  /** Without the `bartizan_` that all begin with. */
  name: string;
  help: string;
  labels?: string[];
}

export interface Sample {
  labels?: Labels;
  value: number;
}

export type Count = (labels: Labels, amount?: number) => void;
export type Observe = (labels: Labels, seconds: number) => void;
export type ReadSamples = () => Sample[] | Promise<Sample[]>;

/** A label takes a few fixed values: never an account, an address or a URL. */
export abstract class Metrics {
  abstract counter(spec: MetricSpec): Count;

  abstract durations(spec: MetricSpec): Observe;

  /** `read` runs at each scrape. If it fails or is slow, that scrape lacks this gauge. */
  abstract gauge(spec: MetricSpec, read: ReadSamples): void;

  abstract close(): Promise<void>;
}

/** Counted by gateways and by services. */
export const SHED_METRIC = { name: 'shed_total', help: 'Requests refused because of overload.' };

export const NO_METRICS: Metrics = {
  counter: () => () => undefined,
  durations: () => () => undefined,
  gauge: () => undefined,
  close: () => Promise.resolve(),
};
