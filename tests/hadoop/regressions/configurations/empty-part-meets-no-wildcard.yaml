scenario:
  version: 1
  yarn:
    hadoop: 3.5.0
    properties: {yarn.scheduler.capacity.root.queues: "default,\n  eng,\n  users", yarn.scheduler.capacity.root.default.capacity: '20', yarn.scheduler.capacity.root.default.accessible-node-labels.x.capacity: '17',
      yarn.scheduler.capacity.root.eng.capacity: '40', yarn.scheduler.capacity.root.eng.accessible-node-labels.x.capacity: '83', yarn.scheduler.capacity.root.eng.accessible-node-labels.ssd.capacity: '17.5',
      yarn.scheduler.capacity.root.eng.auto-queue-creation-v2.enabled: 'true', yarn.scheduler.capacity.root.eng.*.auto-queue-creation-v2.leaf-template.acl_administer_queue: '*', yarn.scheduler.capacity.root.users.capacity: '40',
      yarn.scheduler.capacity.root.users.accessible-node-labels.ssd.capacity: '82.5', yarn.acl.enable: 'true', yarn.scheduler.capacity.root.acl_submit_applications: ' ', yarn.scheduler.capacity.root.acl_administer_queue: 'bo '}
    partitions:
    - {name: x}
    - {name: ssd}
    nodes: []
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
steps:
- {queue: root.eng..new, user: ana, name: report}
