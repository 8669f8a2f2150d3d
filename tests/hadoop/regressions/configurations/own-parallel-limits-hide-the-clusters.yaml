scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties:
      yarn.scheduler.capacity.root.queues: 'a'
      yarn.scheduler.capacity.root.a.capacity: '100'
      yarn.scheduler.capacity.root.max-parallel-apps: '20'
      yarn.scheduler.capacity.root.a.max-parallel-apps: '5'
      yarn.scheduler.capacity.max-parallel-apps: '3000000000'
    nodes: []
steps:
- {queue: a, user: ana, name: etl}
