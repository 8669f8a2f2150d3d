scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties:
      yarn.scheduler.capacity.root.queues: 'a'
      yarn.scheduler.capacity.root.a.capacity: '100'
      yarn.resourcemanager.placement-constraints.retry-attempts: 'ten'
    nodes: []
steps:
- {queue: a, user: ana, name: etl}
