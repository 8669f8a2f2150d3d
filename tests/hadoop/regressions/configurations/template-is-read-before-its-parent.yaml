scenario:
  version: 1
  yarn:
    hadoop: 3.5.0
    properties: {yarn.scheduler.capacity.root.queues: 'ana,sales', yarn.scheduler.capacity.root.ana.capacity: '52.8', yarn.scheduler.capacity.root.ana.accessible-node-labels.x.capacity: '72', yarn.scheduler.capacity.root.sales.capacity: '47.2',
      yarn.scheduler.capacity.root.sales.accessible-node-labels.x.capacity: '28', yarn.scheduler.capacity.root.sales.auto-create-child-queue.enabled: 'true'}
    partitions:
    - {name: x}
    - {name: ssd}
    nodes: []
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
refresh: {yarn.scheduler.capacity.root.queues: 'ana,sales', yarn.scheduler.capacity.root.sales.capacity: '[memory-mb=800000]', yarn.scheduler.capacity.root.sales.accessible-node-labels: 'gpu,ssd', yarn.scheduler.capacity.root.sales.auto-create-child-queue.enabled: 'true',
  yarn.scheduler.capacity.root.sales.leaf-queue-template.accessible-node-labels.ssd.capacity: '[memory=240000, vcores=0]'}
