scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties: {yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.scheduler.capacity.root.queues: 'adhoc,ana,default,etl,c', yarn.scheduler.capacity.root.adhoc.capacity: '7',
      yarn.scheduler.capacity.root.adhoc.accessible-node-labels.x.capacity: '27', yarn.scheduler.capacity.root.adhoc.accessible-node-labels.ssd.capacity: '30', yarn.scheduler.capacity.root.ana.capacity: '51',
      yarn.scheduler.capacity.root.ana.accessible-node-labels.ssd.capacity: '10', yarn.scheduler.capacity.root.default.capacity: '30', yarn.scheduler.capacity.root.default.accessible-node-labels.gpu.capacity: '40',
      yarn.scheduler.capacity.root.etl.capacity: '3', yarn.scheduler.capacity.root.etl.accessible-node-labels.x.capacity: '73', yarn.scheduler.capacity.root.etl.accessible-node-labels.ssd.capacity: '60',
      yarn.scheduler.capacity.root.c.capacity: '9', yarn.scheduler.capacity.root.c.accessible-node-labels.gpu.capacity: '60'}
    partitions:
    - {name: x}
    - {name: ssd}
    - {name: gpu}
    nodes: []
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
refresh: {yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: "eng,users,default,Q-1,\u6570\u636E", yarn.scheduler.capacity.root.Q-1.queues: 'eng,Q-1,adhoc,a',
  yarn.scheduler.capacity.root.Q-1.adhoc.capacity: '[memory-mb=3858,vcores=11]', yarn.scheduler.capacity.root.Q-1.adhoc.queues: 'default,adhoc,eng', yarn.scheduler.capacity.root.adhoc.state: STOPPED, yarn.scheduler.capacity.root.ana.state: STOPPED,
  yarn.scheduler.capacity.root.c.state: STOPPED, yarn.scheduler.capacity.root.etl.state: STOPPED}
