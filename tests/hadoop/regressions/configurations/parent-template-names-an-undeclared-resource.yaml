scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties: {yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.auto-queue-creation-v2.enabled: 'true', yarn.scheduler.capacity.root.auto-queue-creation-v2.parent-template.capacity: '[memory=2048,disk=3Gi]',
      yarn.scheduler.capacity.queue-mappings: 'u : bo :root.%default,u:cy.d:root.%user'}
    partitions: []
    nodes: []
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
steps:
- {queue: default, user: bo, name: etl}
