import type { TextRule } from './code.js'

/** Clients that run the statements in their arguments or on their input. */
export const SQL_CLIENTS = `
  psql pgcli mysql mariadb mycli mysqlsh sqlite sqlite3 litecli duckdb sqlcmd osql isql sqlplus sqlcl usql cqlsh
  clickhouse clickhouse-client snowsql trino presto beeline hive impala-shell spark-sql cypher-shell vsql ysqlsh db2`

/** Clients whose input holds one of their own subcommands a line. */
export const KEY_VALUE_CLIENTS = 'redis-cli valkey-cli keydb-cli'

/** Matched against each statement, in lower case and single-spaced. The first row that matches counts. */
export const STATEMENTS: TextRule[] = [
  { tier: 'danger_zone', reason: 'wipes a database', pattern: /^drop (?:database|keyspace|tablespace|schema)\b/ },
  {
    tier: 'verify',
    reason: 'destroys stored data',
    pattern:
      /^(?:drop (?:table|view|materialized|index|user|role|owned|function|procedure|trigger|type|sequence|extension|column|constraint|partition|measurement|series|policy|publication|subscription|warehouse|stream)\b|truncate \S|delete (?:\S+ )?from\b|delete \S+ where\b|alter table .*\b(?:drop|delete|truncate)\b|insert overwrite\b|create or replace table\b|(?:match .*)?\bdetach delete\b|(?:reset master|purge binary))/,
  },
  {
    tier: 'verify',
    reason: 'overwrites every row of a table',
    pattern: /^update (?:only )?\S+ set (?!.*\bwhere\b)/,
  },
  {
    tier: 'confirm',
    reason: 'changes a database',
    pattern:
      /^(?:update (?:\S+ ){1,12}set\b|(?:insert|replace|merge|upsert) (?:\w+ ){0,2}into\b|(?:create|alter) (?:or replace |unique |materialized )?(?:table|view|index|database|schema|keyspace|user|role|function|procedure|trigger|type|sequence|extension|system|policy|publication|subscription|default|warehouse)\b|grant .*\bto\b|revoke .*\bfrom\b|rename table\b|copy \S+ from\b|load data\b|set (?:global|persist|password)\b|(?:call|exec|execute) [\w.]+(?:$| @)|vacuum full\b|reindex \w|refresh materialized\b|restore (?:database|table)\b|kill (?:query |connection )?\d|(?:stop|start|reset) (?:slave|replica)\b|flush (?:privileges|tables)\b|shutdown$|select (?:pg_(?:terminate|cancel)_backend|pg_promote|pg_drop_replication_slot|setval)$|\.(?:import|restore) )/,
  },
]
