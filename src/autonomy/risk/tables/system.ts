import type { RiskRule } from '../../types.js'

const IPTABLES = 'iptables|ip6tables|ebtables'

export const SYSTEM: RiskRule[] = [
  {
    tier: 'verify',
    reason: 'deletes schedules, logs or firewall rules',
    match: [
      'crontab -r',
      'journalctl --vacuum-*',
      `${IPTABLES} -F|--flush|-X`,
      'nft flush',
      'ufw reset',
      'reg|schtasks delete|/delete',
      'vssadmin delete',
    ],
  },
  {
    tier: 'confirm',
    reason: 'stops or restarts the machine',
    match: ['shutdown|reboot|halt|poweroff|telinit|kexec|restart-computer|stop-computer', 'init 0|1|6'],
  },
  {
    tier: 'confirm',
    reason: 'changes running services or processes',
    match: [
      `systemctl start|stop|restart|reload*|try-*|enable|disable|reenable|mask|unmask|kill|isolate|edit|set-*|daemon-re*|
        reboot|poweroff|halt|suspend|hibernate|rescue|emergency`,
      'service|rc-service * start|stop|restart|reload|force-reload',
      'launchctl load|unload|bootout|bootstrap|kickstart|start|stop|remove|enable|disable|kill',
      'supervisorctl|pm2|monit|sv|forever|sc stop*|restart*|reload|delete|del|kill|remove|shutdown|update|scale|deploy',
      'supervisorctl|monit start',
      'nginx -s',
      'apachectl|apache2ctl|caddy start|stop|restart|reload|graceful*',
      'apachectl|apache2ctl|httpd -k',
      'a2ensite|a2dissite|a2enmod|a2dismod|update-rc.d|killall5|taskkill|stop-process|stop-service|restart-service',
      'kill !%* !-0|-l|-L',
      'pkill|killall !-0|-l',
      'fuser -k',
      'scancel|qdel|bkill|atrm',
      'scontrol update|hold|requeue|reconfigure',
      'loginctl terminate-*|kill-*',
      'brew services stop|restart',
      'crontab !-l',
    ],
  },
  {
    tier: 'confirm',
    reason: 'changes the firewall or the network',
    match: [
      `${IPTABLES} -A|-I|-D|-R|-P|-N|--append|--insert|--delete|--policy`,
      'iptables-restore|ifdown|ifup',
      'nft add|insert|delete|replace|create',
      'nft -f',
      'ufw !status|show|version|app',
      'firewall-cmd --add-*|--remove-*|--set-*|--reload|--complete-reload|--panic-on',
      'pfctl -d|-e|-f|-F',
      'ip|tc * add|del|delete|set|flush|change|replace',
      'route add|del|delete|flush|change',
      'ifconfig * *',
      'nmcli * down|up|delete|modify|add|off|disconnect',
      'netplan apply',
      'ipvsadm -C|-A|-D|-E|-a|-d|-e|--clear',
      'exportfs -u|-a|-r',
      'iscsiadm -u|-U|--logout*',
      'ethtool -s|-K|-G|--change',
      'wg-quick up|down',
      'fail2ban-client set|stop|unban|reload',
    ],
  },
  {
    tier: 'confirm',
    reason: 'changes system settings',
    match: [
      'sysctl ... *=*',
      'sysctl -p|--system|--load',
      'modprobe|insmod|rmmod|grub-install|update-grub|update-initramfs|flashrom',
      'hostnamectl|timedatectl|localectl set-*',
      'date -s|--set',
      'update-alternatives --set|--install|--remove*|--config',
      'efibootmgr -B|-c|-o',
      'reg add|import',
    ],
  },
  {
    tier: 'confirm',
    reason: 'changes system packages',
    match: [
      `apt|apt-get|aptitude|dnf|yum|microdnf|zypper|apk|snap|port|pkg|choco|winget install|reinstall|in|add|remove|rm|del|
        delete|erase|uninstall|purge|autoremove|upgrade|dist-upgrade|full-upgrade|dup|downgrade|refresh`,
      'dnf|yum|zypper update',
      'dpkg -i|-r|-P|--install|--remove|--purge',
      'rpm -i|-U|-e|--install|--upgrade|--erase !-q|--query',
      'pacman|yay|paru -R|-U',
      'pacman|yay|paru -S !-s|-i|-l|-g',
      'brew|flatpak uninstall|remove|rm',
      'add-apt-repository|do-release-upgrade|nix-collect-garbage',
      'softwareupdate -i|--install',
    ],
  },
  {
    tier: 'advisory',
    reason: 'only reads the system',
    match: [
      `systemctl|service|journalctl|launchctl|supervisorctl|pm2|nginx|apachectl|apache2ctl|caddy|kill|pkill|killall|fuser|
        loginctl|crontab|${IPTABLES}|iptables-save|nft|ufw|firewall-cmd|pfctl|ip|tc|route|ifconfig|nmcli|sysctl|
        hostnamectl|timedatectl|date|apt|apt-get|apt-cache|dnf|yum|zypper|apk|snap|dpkg|dpkg-query|rpm|pacman|brew|
        flatpak|winget|choco|nix|history|passwd|chage`,
    ],
  },
]
