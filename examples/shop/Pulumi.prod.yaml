config:
  shop:size: c-8
  shop:maxNodes: "10"
