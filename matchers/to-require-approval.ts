import { approvalMatcher } from './approval/decide.js'

export const toRequireApproval = approvalMatcher('toRequireApproval', ['approval', 'blocked'])
