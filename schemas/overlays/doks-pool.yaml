mounts:
  doks-pool: ['']
  doks-cluster: [nodePool]
fields:
  taints.effect:
    enum: [NoSchedule, PreferNoSchedule, NoExecute]
    rule: k8s/taint-effect
