import { approvalMatcher } from './approval/decide.js'

export const toBeBlocked = approvalMatcher('toBeBlocked', ['blocked'])
