/* qemu's netduinoplus2. There is no heap, and no `end` symbol for one to start at. */
MEMORY {
    flash (rx) : ORIGIN = 0x08000000, LENGTH = 1M
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 128K
}
ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) } > flash
    .rodata : { *(.rodata*) } > flash
    .data : { *(.data*) } > ram AT > flash
    .bss : { *(.bss*) } > ram
    /DISCARD/ : { *(.ARM.exidx*) }
}

data_start = ADDR(.data);
data_in_flash = LOADADDR(.data);
data_size = SIZEOF(.data);
bss_start = ADDR(.bss);
bss_size = SIZEOF(.bss);
stack_top = ORIGIN(ram) + LENGTH(ram);
