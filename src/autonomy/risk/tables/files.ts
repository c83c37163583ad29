import type { RiskRule } from '../../types.js'

/** Folders that tools fill again, wherever they are. */
export const CACHE_FOLDERS = `
  node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .cache .parcel-cache .turbo .next .nuxt .svelte-kit
  .vite .astro .docusaurus .nyc_output .tox .nox .venv .eggs .dart_tool .sass-cache .ipynb_checkpoints deriveddata
  bower_components .eslintcache .ds_store .terragrunt-cache .stack-work .zig-cache .hypothesis`

/** Folders that hold build output when they are inside the project. */
export const BUILD_FOLDERS = `
  dist build _build .build out .output target obj coverage .coverage htmlcov tmp temp .tmp venv _site .gradle .angular
  .expo .terraform pods storybook-static test-results playwright-report cmake-build-debug cmake-build-release zig-out`

export const BUILD_FILES =
  /\.(?:o|obj|pyc|pyo|class|tmp|temp|log|swp|orig|rej|map|out|aux|egg-info|tsbuildinfo)$|~$|^(?:package-lock\.json|yarn\.lock|pnpm-lock\.yaml|coverage\.xml|lcov\.info|thumbs\.db)$/

export const FILES: RiskRule[] = [
  {
    tier: 'danger_zone',
    reason: 'wipes a root or a home folder',
    match: [
      'rm|grm|srm ... <root> -r|-R|--rec*',
      'rm|grm --no-preserve-root',
      'rimraf|del-cli|trash|trash-put|shred|wipe|remove-item|rd|del ... <root>',
      'rsync ... <root> $ --delete*|--del',
      'mv ... <root> /dev/null',
    ],
  },
  {
    tier: 'danger_zone',
    reason: 'wipes a disk',
    match: [
      'mkfs|mke2fs|mkswap|mkdosfs|mkntfs|newfs|blkdiscard|format-volume|clear-disk|nwipe *',
      'dd|dcfldd ... of=<device>',
      'shred|wipe|tee|truncate|scrub ... <device>',
      'cp|mv|pv|ddrescue * ... <device> $',
      'wipefs -a|--all|-o|--offset',
      'sgdisk -Z|-z|-o|--zap*|--clear',
      'parted ... mklabel|mktable',
      'diskutil erase*|zerodisk|randomdisk|secureerase|partitiondisk|reformat',
      'diskutil apfs delete*|erase*',
      'cryptsetup luksformat|erase|lukserase',
      'nvme format|sanitize',
      'hdparm --security-erase*',
      'badblocks|fastboot -w',
      'zpool destroy|labelclear',
      'format ?:',
    ],
  },
  {
    tier: 'verify',
    reason: 'deletes files that no build makes again',
    match: [
      'rm|grm|unlink|rimraf|del-cli|srm|shred|wipe|remove-item|rd ... <kept>',
      'rsync --delete*|--del|--remove-source-files',
      'robocopy ... /mir|/purge',
      'mv * ... /dev/null',
      'tar --remove-files|--delete',
      'fdupes|jdupes -d|--delete',
      'trash-empty|tmpreaper|tmpwatch',
      'bleachbit -c|--clean',
    ],
  },
  {
    tier: 'verify',
    reason: 'overwrites a file that holds data',
    match: [
      'truncate ... <kept>',
      'dd|dcfldd ... of=<database>|of=<system>',
      'cp /dev/null|/dev/zero <kept>',
      'mv * <database> $ -f|--force',
      'tee ... <system>|<database> !-a|--append',
    ],
  },
  {
    tier: 'verify',
    reason: 'changes partitions or volumes',
    match: [
      'fdisk|sfdisk|gdisk|cfdisk|sgdisk * !-l|--list|-p|--print|-d|--dump',
      'parted ... rm|mkpart|resizepart',
      'lvremove|vgremove|pvremove|lvreduce|vgreduce|pvcreate',
      'zfs destroy|rollback',
      'btrfs * delete|remove',
      'mdadm --zero-superblock|--create|-C|--remove|--fail|--stop|-S',
      'cryptsetup luksremovekey|lukskillslot',
    ],
  },
  {
    tier: 'verify',
    reason: 'moves a system folder, or changes who may use all of it',
    match: ['chmod|chown|chgrp|setfacl ... <root> -R|--recursive', 'mv <root> *'],
  },
  {
    tier: 'confirm',
    reason: 'changes a system or login file',
    match: [
      'cp|install|ln|rsync|ditto * ... <system> $',
      'cp|mv|install|ln -t|--target-directory=<system>',
      'mv|tee|touch|mkdir|rmdir|chmod|chown|chgrp|chattr|setfacl|trash|trash-put ... <system>',
      'sed|gsed ... <system> -i|--in-place',
      'tar -x|--extract -C|--directory=<system>',
      'tar x* -C|--directory=<system>',
      'unzip -d=<system>',
      'curl -o|--output=<system>',
      'wget -O|-P|--output-document=<system>',
    ],
  },
  {
    tier: 'confirm',
    reason: 'changes disks or mounts',
    match: [
      'mount * !-l',
      'mount -a',
      'debugfs -w',
      'umount|swapoff|lvcreate|lvextend|lvresize|lvconvert|vgcreate|vgextend|resize2fs|xfs_growfs|xfs_repair|fsck|e2fsck|growpart',
      'swapon *',
      'zfs create|set|rename|receive|recv|promote|unmount',
      'zpool create|add|remove|attach|detach|replace|offline|export|import|upgrade',
      'diskutil unmount*|eject|rename*|repair*',
    ],
  },
  {
    tier: 'advisory',
    reason: 'only reads, or works on local files',
    match: [
      'rm|grm|unlink|rimraf|del-cli|shred|truncate|dd|rsync|cp|mv|ln|install|tee|touch|mkdir|rmdir|chmod|sed|gsed|tar',
      'unzip|trash|trash-put|fdupes|jdupes|mount|swapon|fdisk|sfdisk|gdisk|sgdisk|parted|wipefs|zfs|zpool|diskutil',
      'mdadm|hdparm|badblocks|pv|ditto',
    ],
  },
]
