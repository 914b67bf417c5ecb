const EVM_FAILURE =
  /revert|out ?of ?(gas|funds)|invalid ?(fe)?(opcode|jump|instruction)|bad ?(instruction|jump)|opcode ?not ?found|stack ?(underflow|overflow|limit)|write protection|static ?call|out of bounds|call depth|code size|address collision|gas uint64 overflow|insufficient balance for transfer|^(vm execution|evm) error|^execution failed$/i

/** Whether a node's words say that the code itself failed. Any other error is the node's, and says nothing of the call. */
export const isEvmFailure = (message: string): boolean => EVM_FAILURE.test(message)
