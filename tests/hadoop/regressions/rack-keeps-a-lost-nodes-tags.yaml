version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: a, yarn.scheduler.capacity.root.a.queues: prod,
    yarn.scheduler.capacity.root.a.prod.queues: web, yarn.scheduler.capacity.root.a.capacity: 2w, yarn.scheduler.capacity.root.a.prod.capacity: '42', yarn.scheduler.capacity.root.a.prod.web.capacity: 2w,
    yarn.resourcemanager.placement-constraints.handler: scheduler}
  partitions: []
  nodes:
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 6144, vcores: 4}
    count: 1
    attributes: {java: '1', nm.yarn.io/os: '1'}
  groups:
    ann: [dev, ml]
    bob: [staff]
    cy: [ml, staff, dev]
    dee: [staff]
    eve: [etl, dev, staff]
  apps:
  - name: app3
    queue: root.a.prod.web
    requests:
    - count: 2
      resources: {memory-mb: 1024, vcores: 2}
      tags: [hbase]
      constraint: and(notin,node,spark:notin,rack,self/hbase)
events:
- {at: 63, kind: unreachable, target: rack-1}
- {at: 83, kind: return, target: rack-1}
description: until 83
