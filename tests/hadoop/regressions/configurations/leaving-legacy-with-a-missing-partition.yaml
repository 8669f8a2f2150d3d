scenario:
  version: 1
  yarn:
    hadoop: 3.5.0
    properties: {yarn.scheduler.capacity.root.queues: default, yarn.scheduler.capacity.root.default.accessible-node-labels.ssd.capacity: 2w, yarn.scheduler.capacity.root.ghost.accessible-node-labels.other.capacity: '50'}
    partitions:
    - {name: x}
    - {name: ssd}
    nodes: []
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
refresh: {yarn.scheduler.capacity.root.queues: default, yarn.scheduler.capacity.root.ghost.accessible-node-labels.other.capacity: '50', yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false'}
