scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties: {yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: default, yarn.acl.enable: 'true', yarn.scheduler.capacity.root.default.acl_application_max_priority: '[user=ana
        max_priority=2]'}
    partitions:
    - {name: ssd}
    nodes: []
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
steps:
- {queue: default, user: ana, name: etl}
