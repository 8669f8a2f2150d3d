scenario:
  version: 1
  yarn:
    hadoop: 3.5.0
    properties: {yarn.scheduler.capacity.root.auto-queue-creation-v2.enabled: 'true', yarn.scheduler.capacity.root.auto-queue-creation-v2.template.capacity: '[memory]'}
    partitions: []
    nodes: []
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
steps:
- {queue: root.ana, user: users, name: a.b}
