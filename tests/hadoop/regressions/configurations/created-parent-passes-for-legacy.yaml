scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties: {yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: q_2, yarn.scheduler.capacity.root.q_2.auto-queue-creation-v2.enabled: 'true', yarn.scheduler.capacity.root.q_2.ana.auto-create-child-queue.enabled: 'true'}
    partitions: []
    nodes: []
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
steps:
- {queue: q_2.ana.new, user: nobody, name: a.b}
- {queue: root.q_2.ana.ana, user: cy.d, name: etl}
