scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties: {yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: ' sales, c, sales, c', yarn.scheduler.capacity.root.sales.capacity: '53', yarn.scheduler.capacity.root.sales.queues: Q-1,
      yarn.scheduler.capacity.root.sales.Q-1.capacity: 0.5w, yarn.scheduler.capacity.root.sales.Q-1.queues: etl, yarn.scheduler.capacity.root.sales.Q-1.etl.capacity: '100', yarn.scheduler.capacity.root.sales.Q-1.etl.maximum-capacity: '[memory-mb=100%,
        vcores=48%]', yarn.scheduler.capacity.root.c.capacity: '13'}
    partitions:
    - {name: ssd}
    - {name: gpu}
    - {name: x}
    nodes:
    - name: n0
      count: 1
      partition: ''
      resources: {memory-mb: 262144, vcores: 8, disk: 1}
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
