type: gcp:compute:NodeTemplate
name: licensed
properties:
  region: us-central1
  nodeType: n2-node-80-640
---
# One mistake: a group that migrates within itself may only scale out.
type: gcp:compute:NodeGroup
name: databases
properties:
  zone: us-central1-a
  nodeTemplate: ${licensed.id}
  initialSize: 2
  maintenancePolicy: MIGRATE_WITHIN_NODE_GROUP
  autoscalingPolicy:
    mode: "ON"
    minNodes: 2
    maxNodes: 6
