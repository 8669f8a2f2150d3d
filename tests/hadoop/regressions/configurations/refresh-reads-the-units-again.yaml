scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties: {yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.resource-types: 'yarn.io/gpu, licence.x, disk', yarn.scheduler.capacity.root.queues: " \u6570\
        \u636E", "yarn.scheduler.capacity.root.\u6570\u636E.capacity": 1w}
    partitions: []
    nodes: []
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
refresh: {yarn.resource-types: 'yarn.io/gpu, licence.x, disk', yarn.scheduler.capacity.root.queues: " \u6570\u636E", "yarn.scheduler.capacity.root.\u6570\u636E.capacity": 1w, yarn.resource-types.yarn.io/gpu.units: G}
