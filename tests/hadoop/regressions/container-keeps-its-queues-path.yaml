version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.resource-types: yarn.io/gpu,
    yarn.scheduler.capacity.root.queues: 'high,b', yarn.scheduler.capacity.root.high.queues: 'low,default', yarn.scheduler.capacity.root.high.capacity: '[memory=7208,vcores=14,yarn.io/gpu=1]', yarn.scheduler.capacity.root.b.capacity: '[memory=3440,vcores=6,yarn.io/gpu=0]',
    yarn.scheduler.capacity.root.b.accessible-node-labels.x.capacity: '[memory=18000,vcores=7,yarn.io/gpu=3]', yarn.scheduler.capacity.root.high.low.capacity: '[memory=1946,vcores=3,yarn.io/gpu=0]', yarn.scheduler.capacity.root.high.default.auto-create-child-queue.enabled: 'true',
    yarn.scheduler.capacity.queue-mappings: 'u:%user:root.high.default.%user', yarn.scheduler.capacity.root.high.low.auto-queue-creation-v2.enabled: 'true', yarn.resourcemanager.scheduler.monitor.enable: 'true',
    yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: '0', yarn.scheduler.capacity.root.ordering-policy: priority-utilization, yarn.scheduler.capacity.root.b.priority: '2', yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.enabled: 'true',
    yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms: '1000'}
  partitions:
  - {name: x, exclusive: false}
  nodes:
  - name: m
    racks: 1
    partition: x
    resources: {memory-mb: 10000, vcores: 4, yarn.io/gpu: 2}
    count: 2
  - name: n
    racks: 2
    partition: ''
    resources: {memory-mb: 8192, vcores: 16, yarn.io/gpu: 4}
    count: 1
  groups: {}
  apps:
  - name: app1
    queue: root.high.low.ann
    requests:
    - count: 12
      resources: {memory-mb: 1024, vcores: 1}
  - name: app4
    queue: root.b
    submit: 13
    requests:
    - count: 1
      resources: {memory-mb: 8192, vcores: 1}
  - name: app8
    queue: default
    user: ann
    submit: 20
    requests: []
events: []
description: until 24
