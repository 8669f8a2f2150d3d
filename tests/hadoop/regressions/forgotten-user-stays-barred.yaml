version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.resource-types: yarn.io/gpu,
    yarn.scheduler.capacity.root.queues: c, yarn.scheduler.capacity.root.c.capacity: '100', yarn.scheduler.capacity.user.ann.max-parallel-apps: '1'}
  partitions: []
  nodes:
  - name: m
    racks: 3
    partition: ''
    resources: {memory-mb: 10000, vcores: 6, yarn.io/gpu: 0}
    count: 1
  groups:
    ann: [ml, etl]
    bob: [dev]
    cy: [etl, ml]
    dee: [ml, dev, etl]
    eve: [etl, dev, staff]
  apps:
  - name: app1
    queue: root.c
    user: ann
    requests:
    - count: 2
      resources: {memory-mb: 1024, vcores: 1}
  - name: app9
    queue: root.c
    user: ann
    submit: 14
    requests: []
    master: {memory-mb: 1024, vcores: 1}
  - name: app12
    queue: root.c
    user: ann
    requests:
    - count: 1
      resources: {memory-mb: 6144, vcores: 4, yarn.io/gpu: 1}
events: []
description: until 14
