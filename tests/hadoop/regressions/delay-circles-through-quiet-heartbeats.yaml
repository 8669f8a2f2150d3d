version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: 'a,web,bi,high', yarn.scheduler.capacity.root.a.capacity: 3w, yarn.scheduler.capacity.root.bi.capacity: 2w,
    yarn.scheduler.capacity.root.high.capacity: 2w, yarn.scheduler.capacity.root.bi.accessible-node-labels.x.capacity: 1w, yarn.scheduler.capacity.root.high.accessible-node-labels.x.capacity: 3w, yarn.scheduler.capacity.queue-mappings: 'u:eve:root.web,u:%user:root.high'}
  partitions:
  - {name: x, exclusive: false}
  - {name: y, exclusive: true}
  nodes:
  - name: n
    racks: 3
    partition: ''
    resources: {memory-mb: 16384, vcores: 4}
    count: 1
  - name: m
    racks: 3
    partition: x
    resources: {memory-mb: 16384, vcores: 16}
    count: 1
  groups:
    ann: [dev, staff]
    cy: [etl, staff, ml]
    dee: [etl]
    eve: [dev, staff]
  apps:
  - name: app5
    queue: default
    requests:
    - count: 6
      resources: {memory-mb: 500, vcores: 1}
  - name: app7
    queue: root.a
    submit: 2
    requests:
    - count: 4
      resources: {memory-mb: 2048, vcores: 1}
      hosts: [n-1, elsewhere]
    master: {memory-mb: 1024, vcores: 1}
  - name: app8
    queue: root.bi
    submit: 2
    requests:
    - count: 6
      resources: {memory-mb: 1024, vcores: 1}
      duration: 30
  - name: app9
    queue: default
    user: ann
    requests:
    - count: 2
      resources: {memory-mb: 7168, vcores: 1}
    master: {memory-mb: 1024, vcores: 1}
events: []
description: until 45
