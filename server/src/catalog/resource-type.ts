import type { JsonObject } from '../model/value';
import type { ProviderId } from './providers';

/** What a resource is, whichever provider declares it. Rules choose their resources by kind. */
export type Kind =
  | 'ocean-cluster'
  | 'ocean-group'
  | 'aks-cluster'
  | 'aks-pool'
  | 'doks-cluster'
  | 'doks-pool'
  | 'gce-group'
  | 'gce-template'
  | 'gke-azure-pool'
  | 'gke-cluster'
  | 'gke-pool'
  | 'eks-group'
  // These are never checked or previewed. Rules read them through a reference from a pool.
  | 'azure-subnet'
  | 'gke-azure-cluster'
  | 'eks-cluster'
  | 'ec2-launch-template';

export interface ResourceType {
  /** The full Pulumi token, or `apiVersion/kind`. */
  readonly token: string;
  readonly kind: Kind;
  readonly provider: ProviderId;
  readonly title: string;
  /** For a Kubernetes object: what acts on it in the cluster. */
  readonly controller?: 'crossplane';
  /** The kind of cluster whose values a pool takes for the fields that it leaves unset. */
  readonly inheritsFrom?: Kind;
  /** The file in `schemas/shapes`. A type without one is only read through references. */
  readonly schema?: string;
  readonly pools?: readonly PoolLayout[];
  /** Fields that a major release renamed: the old key, and the new path from the same parent. */
  readonly renamed?: Readonly<Record<string, string>>;
  /** The args of a small valid resource, for New Pool File and completion. */
  readonly template?: JsonObject;
}

/** Where a resource keeps a pool, and what its dialect calls each concept. */
export interface PoolLayout {
  /** The field that holds the pool or a list of pools. Absent if the resource itself is the pool. */
  readonly at?: string;
  /** Dotted paths from the pool. Where the name depends on the provider's release, the newest comes first. */
  readonly paths: Readonly<Partial<Record<Concept, string | readonly string[]>>>;
}

/** What pools have in common, across clouds and across the dialects of one cloud. */
export type Concept =
  | 'name'
  | 'cluster'
  | 'count'
  | 'min'
  | 'max'
  | 'autoscale'
  /** One machine size, or a list of them. */
  | 'size'
  | 'labels'
  /** A list of `key=value:effect` strings, or of objects with those three fields. */
  | 'taints'
  | 'maxPods'
  | 'version'
  | 'zones'
  // Azure
  | 'mode'
  | 'osType'
  | 'osSku'
  | 'osDiskType'
  | 'osDiskSize'
  | 'hostEncryption'
  | 'publicIp'
  | 'publicIpPrefix'
  | 'fips'
  | 'priority'
  | 'evictionPolicy'
  | 'nodeSubnet'
  | 'podSubnet'
  | 'placementGroup'
  | 'mig'
  | 'linuxConfig'
  | 'sysctls'
  | 'nodeNetwork'
  | 'localDns';
