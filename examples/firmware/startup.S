@ Reset, and Arm semihosting for output and the exit status.
    .syntax unified
    .thumb

    .section .vectors, "a"
    .word stack_top, reset, fail, fail

    .text
    .global reset
    .thumb_func
reset:
    ldr r0, =data_start
    ldr r1, =data_in_flash
    ldr r2, =data_size
    bl memcpy
    ldr r0, =bss_start
    movs r1, #0
    ldr r2, =bss_size
    bl memset
    bl firmware_main
    cbnz r0, fail
    ldr r1, =0x20026 @ ADP_Stopped_ApplicationExit
    b leave

    .thumb_func
fail:
    ldr r1, =0x20023 @ ADP_Stopped_RunTimeErrorUnknown
leave:
    movs r0, #0x18 @ SYS_EXIT
    bkpt 0xAB

    .global board_print
    .thumb_func
board_print:
    mov r1, r0
    movs r0, #4 @ SYS_WRITE0
    bkpt 0xAB
    bx lr
