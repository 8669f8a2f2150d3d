version: 1
name: Offer starvation
description: A Mesos cluster is mostly idle, yet Spark waits. Five idle notebooks have lower shares, so they are offered everything first, and decline it.
mesos:
  roles:
    - {name: analytics}
    - {name: web, guarantee: {cpus: 8, mem: 32768}}
  agents:
    - {name: agent, resources: {cpus: 64, mem: 262144}}
  frameworks:
    - name: spark
      roles: [analytics]
      requests:
        - {count: 1, resources: {cpus: 4, mem: 16384}, duration: 1500}
        - {count: 20, resources: {cpus: 2, mem: 8192}, duration: 180}
        - {count: 40, resources: {cpus: 2, mem: 8192}, duration: 180, delay: 300}
    - name: marathon
      roles: [web]
      suppress: true
      requests: [{count: 8, resources: {cpus: 2, mem: 8192}, duration: 1500}]
    - {name: notebook-1, roles: [analytics], submit: 120}
    - {name: notebook-2, roles: [analytics], submit: 120}
    - {name: notebook-3, roles: [analytics], submit: 120}
    - {name: notebook-4, roles: [analytics], submit: 120}
    - {name: notebook-5, roles: [analytics], submit: 240}
events:
  - {at: 900, kind: suppress, target: notebook-5}
