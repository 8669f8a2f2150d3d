scenario:
  version: 1
  yarn:
    hadoop: 3.5.0
    properties: {yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.scheduler.monitor.policies: 'org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy,org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy,org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.AutoCreatedQueueDeletionPolicy',
      yarn.scheduler.capacity.root.queues: "\u6570\u636E,etl", "yarn.scheduler.capacity.root.\u6570\u636E.capacity": '[memory=6320000,vcores=3]', "yarn.scheduler.capacity.root.\u6570\u636E.auto-create-child-queue.enabled": 'true',
      "yarn.scheduler.capacity.root.\u6570\u636E.leaf-queue-template.capacity": '[memory-mb=3160000Mi,vcores=1]', yarn.scheduler.capacity.root.etl.queues: a, yarn.scheduler.capacity.queue-mappings-override.enable: 'true',
      yarn.scheduler.capacity.mapping-rule-format: json, yarn.scheduler.capacity.mapping-rule-json: '{"rules": [{"type": "application", "matches": "etl", "policy": "primaryGroupUser", "create": false},
        {"type": "user", "matches": "ana", "policy": "applicationName", "parentQueue": "root.\u6570\u636e", "fallbackResult": "placeDefault"}, {"type": "group", "matches": "eng", "policy": "applicationName",
        "parentQueue": "root.etl", "fallbackResult": "reject", "create": true}, {"type": "group", "matches": "eng", "policy": "specified", "fallbackResult": "skip"}]}'}
    partitions:
    - {name: gpu}
    nodes:
    - name: n0
      count: 1
      partition: ''
      resources: {memory-mb: 61234, vcores: 64}
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
steps:
- {queue: "\u6570\u636E.new", user: bo, name: etl}
- {queue: "root.\u6570\u636E.x.y.x", user: ana, name: report}
- {monitors: 2000000}
