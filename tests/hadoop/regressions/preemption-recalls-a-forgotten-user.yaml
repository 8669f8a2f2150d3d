version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.resource-types: yarn.io/gpu,
    yarn.scheduler.capacity.root.queues: 'high,ml', yarn.scheduler.capacity.root.ml.queues: c16, yarn.scheduler.capacity.root.high.capacity: '[memory=50872,vcores=89,yarn.io/gpu=17]', yarn.scheduler.capacity.root.ml.capacity: '[memory=37683,vcores=66,yarn.io/gpu=12]',
    yarn.scheduler.capacity.root.ml.c16.capacity: '[memory=18841,vcores=33,yarn.io/gpu=6]', yarn.scheduler.capacity.root.ml.c16.user-limit-factor: '-1', yarn.scheduler.capacity.root.high.max-parallel-apps: '1',
    yarn.scheduler.capacity.root.high.default-application-lifetime: '5', yarn.resourcemanager.scheduler.monitor.enable: 'true'}
  partitions: []
  nodes:
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 4096, vcores: 6, yarn.io/gpu: 2}
    count: 3
  groups: {}
  apps:
  - name: app1
    queue: root.ml.c16
    requests:
    - count: 13
      resources: {memory-mb: 1024, vcores: 1}
  - name: app14
    queue: root.high
    user: ann
    submit: 14
    requests: []
    master: {memory-mb: 2048, vcores: 1}
    lifetime: 25
  - name: app17
    queue: root.high
    submit: 9
    requests:
    - count: 1
      resources: {memory-mb: 3072, vcores: 2}
  - name: app29
    queue: root.high
    user: ann
    submit: 15
    requests: []
events: []
description: until 25
