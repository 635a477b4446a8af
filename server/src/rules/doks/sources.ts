const PROVIDER = 'https://github.com/digitalocean/terraform-provider-digitalocean';

export const SOURCES = {
  autoscaling: 'https://docs.digitalocean.com/products/kubernetes/how-to/autoscale/',
  limits: 'https://docs.digitalocean.com/products/kubernetes/details/limits/',
  provider: `${PROVIDER}/tree/401992a/digitalocean/kubernetes`,
  tags: `${PROVIDER}/blob/401992a/digitalocean/tag/tags.go`,
  clusterDocs: `${PROVIDER}/blob/401992a/docs/resources/kubernetes_cluster.md`,
  zeroNodes: `${PROVIDER}/commit/467b3e3`,
};
