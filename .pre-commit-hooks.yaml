- id: mr-tune-lint
  name: mr-tune lint
  description: Checks Hadoop MapReduce and YARN site files for what will fail, hang or have no effect.
  entry: mr-tune lint
  language: node
  files: '(^|/)((core|hdfs|mapred|yarn)-site|capacity-scheduler)\.(xml|ya?ml|json)$'
  require_serial: true
