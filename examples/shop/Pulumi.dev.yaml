config:
  shop:maxNodes: "1"
