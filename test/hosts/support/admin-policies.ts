const rule = (toolName, decision, priority, more = '') =>
  `[[rule]]\ntoolName = ${JSON.stringify(toolName)}\ndecision = "${decision}"\npriority = ${priority}\n${more}\n`

/** Policies of Gemini CLI's administrator, and whether the real program still offers its model `activate_skill`. */
export const ADMIN_POLICIES = [
  [rule('activate_skill', 'deny', 1), false],
  [rule(['glob', 'activate_skill'], 'deny', 1, 'modes = ["default"]'), false],
  [rule('*', 'deny', 1), false],
  [rule('*', 'deny', 1) + rule('activate_skill', 'allow', 2), true],
  [rule('*', 'deny', 1, 'mcpName = "acme"'), true],
  [rule('activate_skill', 'deny', 1, 'modes = ["plan"]'), true],
  [rule('activate_skill', 'deny', 1, 'interactive = true'), true],
  [rule('glob', 'deny', 1), true],
]
