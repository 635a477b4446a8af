name: payments
runtime: yaml
config:
  nodeRoleArn:
    type: string
  subnetIds:
    type: List<string>
resources:
  # One mistake: Arm instances with the default image, which is x86.
  general:
    type: aws:eks:NodeGroup
    properties:
      clusterName: payments
      nodeRoleArn: ${nodeRoleArn}
      subnetIds: ${subnetIds}
      instanceTypes: [m7g.large]
      scalingConfig: { minSize: 3, desiredSize: 3, maxSize: 3 }
