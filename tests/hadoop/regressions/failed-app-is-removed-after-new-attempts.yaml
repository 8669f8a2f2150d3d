version: 1
yarn:
  hadoop: 3.5.0
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: 'ops,ml', yarn.scheduler.capacity.root.ops.capacity: '96', yarn.scheduler.capacity.root.ml.capacity: '4',
    yarn.scheduler.capacity.minimum-user-limit-percent: '20', yarn.scheduler.capacity.maximum-am-resource-percent: '0.5'}
  partitions: []
  nodes:
  - name: n
    racks: 2
    partition: ''
    resources: {memory-mb: 4096, vcores: 16}
    count: 1
  - name: m
    racks: 2
    partition: ''
    resources: {memory-mb: 16384, vcores: 8}
    count: 4
  groups: {}
  apps:
  - name: app1
    queue: root.ml
    requests:
    - count: 3
      resources: {memory-mb: 1024, vcores: 2}
    master: {memory-mb: 2048, vcores: 1}
  - name: app2
    queue: root.ml
    user: ann
    requests: []
  - name: app3
    queue: root.ml
    user: ann
    submit: 7
    relaunch: true
    requests:
    - count: 3
      resources: {memory-mb: 2048, vcores: 1}
    master: {memory-mb: 1024, vcores: 1}
events:
- {at: 40, kind: unreachable, target: n-1}
description: until 40
