export { AiFake } from './ai-fake.js'
export type * from './media-types.js'
export type * from './provider-types.js'
export type * from './types.js'
