version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: 'dev,etl,default', yarn.scheduler.capacity.root.etl.queues: 'c,web',
    yarn.scheduler.capacity.root.dev.capacity: '40', yarn.scheduler.capacity.root.etl.capacity: 2w, yarn.scheduler.capacity.root.default.capacity: 2w, yarn.scheduler.capacity.root.etl.c.capacity: '89',
    yarn.scheduler.capacity.root.etl.web.capacity: 2w, yarn.scheduler.capacity.root.default.auto-queue-creation-v2.enabled: 'true'}
  partitions: []
  nodes:
  - name: n
    racks: 3
    partition: ''
    resources: {memory-mb: 16384, vcores: 8}
    count: 3
  groups: {}
  apps:
  - name: app3
    queue: root.etl.web
    submit: 14
    requests: []
    master: {memory-mb: 1024, vcores: 1}
  - name: app4
    queue: root.default.new
    requests:
    - count: 3
      resources: {memory-mb: 8192, vcores: 3}
  - name: app7
    queue: root.default.dee
    submit: 56
    requests: []
  - name: app8
    queue: root.dev
    submit: 5
    requests:
    - count: 2
      resources: {memory-mb: 7168, vcores: 1}
      duration: 11
  - name: app13
    queue: root.etl.web
    user: bob
    submit: 46
    requests:
    - count: 1
      resources: {memory-mb: 2048, vcores: 1}
events: []
description: until 56
