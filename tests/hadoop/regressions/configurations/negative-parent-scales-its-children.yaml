scenario:
  version: 1
  yarn:
    hadoop: 3.5.0
    properties: {yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.scheduler.capacity.root.queues: 'adhoc,ana', yarn.scheduler.capacity.root.adhoc.capacity: '[memory=249000,vcores=74]',
      yarn.scheduler.capacity.root.ana.capacity: '[memory=-5,vcores=1]', yarn.scheduler.capacity.root.ana.auto-create-child-queue.enabled: 'true', yarn.scheduler.capacity.root.ana.leaf-queue-template.capacity: '[memory=103500,vcores=31]'}
    partitions: []
    nodes:
    - name: n0
      count: 1
      partition: ''
      resources: {memory-mb: 262144, vcores: 20}
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
steps:
- {queue: root.ana.x, user: bo, name: a.b}
