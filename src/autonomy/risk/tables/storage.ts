import type { RiskRule } from '../../types.js'

export const STORAGE_SERVICES = `
  rclone s3cmd s5cmd mc mcli b2 azcopy restic borg borgmatic kopia duplicity pgbackrest barman wal-g tmutil timeshift
  snapper ceph rbd rados radosgw-admin gluster dvc lakectl`

export const STORAGE: RiskRule[] = [
  {
    tier: 'verify',
    reason: 'deletes backups or stored objects',
    match: [
      'rclone sync|bisync|move|moveto|deletefile|rmdirs|cleanup|dedupe',
      's3cmd|s5cmd|mc|mcli rb',
      'borg compact|recreate',
      'duplicity cleanup',
      'pgbackrest|kopia ... expire',
      'tmutil delete*|thinlocalsnapshots',
      'tarsnap -d|--nuke',
      'dvc gc',
    ],
  },
  {
    tier: 'confirm',
    reason: 'changes shared storage',
    match: [
      'rclone copy|copyto * <remote>',
      's3cmd|s5cmd cp|sync * ... s3://* $',
      's3cmd|s5cmd|mc|mcli mb|mirror|setacl|setpolicy',
      'ceph osd out',
    ],
  },
  {
    tier: 'advisory',
    reason: 'only reads, downloads or makes a backup',
    match: [
      'rclone copy|copyto|config|mount',
      's3cmd|s5cmd cp|sync',
      'mc|mcli alias',
      'restic backup|snapshots',
      'borg create',
      'kopia snapshot create',
      'dvc add|repro|remote|stage|exp',
      'tarsnap',
    ],
  },
]
