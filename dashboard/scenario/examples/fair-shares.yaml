version: 1
name: Fair shares on Mesos
description: >-
  Three teams share agents by dominant resource fairness. A quota holds room for the web tier before it arrives,
  and a limit caps the builds.
mesos:
  roles:
    - {name: analytics, weight: 2}
    - {name: builds, limit: {cpus: 24}}
    - {name: web, guarantee: {cpus: 16, mem: 65536}}
  agents:
    - {name: agent, count: 6, price: 0.8, resources: {cpus: 16, mem: 65536, disk: 512000}}
  frameworks:
    - name: spark
      roles: [analytics]
      tasks_per_offer: 1
      requests: [{count: 140, resources: {cpus: 1, mem: 8192}, duration: 240}]
    - name: jenkins
      roles: [builds]
      submit: 120
      tasks_per_offer: 1
      requests: [{count: 36, resources: {cpus: 4, mem: 4096}, duration: 150}]
    - name: marathon
      roles: [web]
      submit: 420
      requests: [{count: 8, resources: {cpus: 2, mem: 8192}, duration: 600}]
