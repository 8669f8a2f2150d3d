version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: default, yarn.scheduler.capacity.root.default.queues: 'high,prod',
    yarn.scheduler.capacity.root.default.prod.queues: 'low7,high7', yarn.scheduler.capacity.root.default.high.queues: b, yarn.scheduler.capacity.root.default.capacity: '24', yarn.scheduler.capacity.root.default.accessible-node-labels.x.capacity: 2w,
    yarn.scheduler.capacity.root.default.high.capacity: '42.8', yarn.scheduler.capacity.root.default.prod.capacity: '[memory=57.2%,vcores=17]', yarn.scheduler.capacity.root.default.prod.accessible-node-labels.x.capacity: 2w,
    yarn.scheduler.capacity.root.default.high.b.capacity: '100', yarn.scheduler.capacity.root.default.prod.low7.capacity: 2w, yarn.scheduler.capacity.root.default.prod.high7.capacity: '[memory=3859,vcores=3w]',
    yarn.scheduler.capacity.root.default.prod.low7.accessible-node-labels.x.capacity: '50', yarn.scheduler.capacity.root.default.high.b.user-limit-factor: '-1', yarn.scheduler.capacity.root.default.prod.low7.minimum-user-limit-percent: '25',
    yarn.scheduler.capacity.user.ann.max-parallel-apps: '2', yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: '0', yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: '5000',
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: '0.5'}
  partitions:
  - {name: x, exclusive: false}
  nodes:
  - name: n
    racks: 2
    partition: ''
    resources: {memory-mb: 6144, vcores: 16}
    count: 1
  - name: m
    racks: 1
    partition: x
    resources: {memory-mb: 4096, vcores: 8}
    count: 4
  groups: {}
  apps:
  - name: app1
    queue: root.default.high.b
    user: ann
    requests:
    - count: 6
      resources: {memory-mb: 1024, vcores: 1}
  - name: app8
    queue: root.default.prod.low7
    user: ann
    submit: 8
    requests:
    - count: 5
      resources: {memory-mb: 3072, vcores: 1}
    master: {memory-mb: 1024, vcores: 1}
  - name: app14
    queue: root.default.prod.low7
    user: ann
    submit: 9
    requests: []
  - name: app25
    queue: root.default.prod.high7
    submit: 19
    requests: []
    master: {memory-mb: 1024, vcores: 1}
events:
- {at: 20, kind: kill, target: app14}
description: until 25
