scenario:
  version: 1
  yarn:
    hadoop: 3.5.0
    properties: {yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: b, yarn.scheduler.capacity.root.b.capacity: '[memory=2048,disk=3Gi]', yarn.scheduler.capacity.root.b.auto-queue-creation-v2.enabled: 'true'}
    partitions: []
    nodes: []
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
steps:
- {queue: root.b.x, user: ana, name: a.b}
