version: 1
yarn:
  hadoop: 3.5.0
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false',
    yarn.scheduler.capacity.root.queues: 'prod,bi', yarn.scheduler.capacity.root.bi.queues: 'etl,dev', yarn.scheduler.capacity.root.bi.etl.queues: b, yarn.scheduler.capacity.root.prod.queues: c, yarn.scheduler.capacity.root.bi.etl.b.queues: 'ops19,ml19',
    yarn.scheduler.capacity.root.prod.accessible-node-labels.x.capacity: '[memory=42352,vcores=15]', yarn.scheduler.capacity.root.bi.accessible-node-labels.x.capacity: '35.2', yarn.scheduler.capacity.root.prod.c.accessible-node-labels.x.capacity: '[memory=12705,vcores=1w]',
    yarn.scheduler.capacity.root.bi.etl.accessible-node-labels.x.capacity: '82', yarn.scheduler.capacity.root.bi.etl.b.accessible-node-labels.x.capacity: '[memory=33%,vcores=33%]', yarn.scheduler.capacity.root.bi.etl.b.ops19.accessible-node-labels.x.capacity: 2w,
    yarn.scheduler.capacity.root.prod.accessible-node-labels.x.maximum-capacity: '70', yarn.scheduler.capacity.root.prod.c.accessible-node-labels.x.maximum-capacity: '42.5', yarn.scheduler.capacity.root.prod.c.ordering-policy: fair,
    yarn.scheduler.capacity.root.prod.c.ordering-policy.fair.enable-size-based-weight: 'true', yarn.scheduler.capacity.root.bi.dev.auto-create-child-queue.enabled: 'true', yarn.scheduler.capacity.mapping-rule-format: json,
    yarn.scheduler.capacity.mapping-rule-json: '{"rules": [{"type": "user", "matches": "dee", "policy": "custom", "customPlacement": "root.bi.etl.b.ops19"}, {"type": "application", "matches": "*", "policy":
      "primaryGroupUser", "parentQueue": "root.bi.dev", "fallbackResult": "skip"}, {"type": "group", "matches": "staff", "policy": "custom", "customPlacement": "root.prod.c", "fallbackResult": "skip"},
      {"type": "group", "matches": "staff", "policy": "custom", "customPlacement": "root.bi.etl.b.ml19"}]}', yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: '5000',
    yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: '1000', yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: '1', yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: '0.5',
    yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled: 'true', yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.max-wait-before-kill: '6000'}
  partitions:
  - {name: x, exclusive: false}
  - {name: y, exclusive: true}
  nodes:
  - name: m
    racks: 3
    partition: x
    resources: {memory-mb: 16384, vcores: 6}
    count: 10
  groups:
    ann: [dev]
    bob: [etl]
    cy: [etl, ml]
    dee: [staff, ml]
    eve: [ml, dev, staff]
  apps:
  - name: app18
    queue: default
    user: eve
    submit: 1
    requests:
    - count: 28
      resources: {memory-mb: 500, vcores: 2}
  - name: app19
    queue: default
    user: eve
    submit: 1
    requests:
    - count: 4
      resources: {memory-mb: 7168, vcores: 2}
  - name: app37
    queue: default
    user: dee
    requests:
    - count: 3
      resources: {memory-mb: 4096, vcores: 1}
events: []
description: until 30
