version: 1
yarn:
  hadoop: 3.5.0
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.scheduler.capacity.root.queues: 'a,ml',
    yarn.scheduler.capacity.root.a.queues: 'dev,a9,c', yarn.scheduler.capacity.root.a.capacity: '35', yarn.scheduler.capacity.root.ml.capacity: '65', yarn.scheduler.capacity.root.a.dev.capacity: '14.2',
    yarn.scheduler.capacity.root.a.a9.capacity: '71.6', yarn.scheduler.capacity.root.a.c.capacity: '14.2', yarn.scheduler.capacity.root.a.dev.maximum-capacity: '26.7', yarn.scheduler.capacity.root.a.dev.user-limit-factor: '-1',
    yarn.scheduler.capacity.root.a.dev.minimum-user-limit-percent: '20', yarn.scheduler.capacity.root.a.dev.ordering-policy: fair, yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: 'true',
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.max-allowable-limit: '1'}
  partitions: []
  nodes:
  - name: m
    racks: 2
    partition: ''
    resources: {memory-mb: 6144, vcores: 16}
    count: 14
  groups: {}
  apps:
  - name: app1
    queue: root.a.dev
    requests:
    - count: 21
      resources: {memory-mb: 1024, vcores: 1}
  - name: app20
    queue: root.a.dev
    user: bob
    submit: 10
    requests:
    - count: 1
      resources: {memory-mb: 4096, vcores: 1}
  - name: app21
    queue: root.a.dev
    user: cy
    submit: 9
    requests:
    - count: 1
      resources: {memory-mb: 3072, vcores: 3}
    master: {memory-mb: 512, vcores: 1}
  - name: app26
    queue: root.a.dev
    user: cy
    submit: 11
    requests: []
  - name: app33
    queue: root.a.dev
    user: ann
    requests: []
    master: {memory-mb: 1024, vcores: 1}
events: []
description: until 50
