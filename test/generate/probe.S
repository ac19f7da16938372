/* void probe(void (*routine)(void), uint64_t *stack_top)
 *
 * Calls a routine on another stack, with every register but rsp loaded from `registers`, and stores
 * them back there. */
#define ALL rax, rbx, rcx, rdx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15

	.globl probe, registers
	.text
probe:
	.irp name, rbx, rbp, r12, r13, r14, r15
	push %\name
	.endr
	mov %rdi, .Lroutine(%rip)
	mov %rsp, .Lstack(%rip)
	mov %rsi, %rsp
	.set at, 0
	.irp name, ALL
	mov .Lregisters + at(%rip), %\name
	.set at, at + 8
	.endr
	call *.Lroutine(%rip)
	.set at, 0
	.irp name, ALL
	mov %\name, .Lregisters + at(%rip)
	.set at, at + 8
	.endr
	mov .Lstack(%rip), %rsp
	.irp name, r15, r14, r13, r12, rbp, rbx
	pop %\name
	.endr
	ret

	.bss
.Lroutine: .zero 8
.Lstack: .zero 8
registers:
.Lregisters: .zero 8 * 15
	.section .note.GNU-stack, "", @progbits
