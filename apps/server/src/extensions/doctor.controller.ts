import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Doctor } from '#libs/extensions';
import { CheckDto } from './extensions.dto.js';

@ApiTags('extensions')
@Controller('api/doctor')
export class DoctorController {
  constructor(private readonly doctor: Doctor) {}

  @Get()
  @ApiOkResponse({ type: [CheckDto] })
  async examine(): Promise<CheckDto[]> {
    const diagnoses = await this.doctor.examine({ isThorough: true });
    return diagnoses.map(({ name, status, detail, fix }) => ({ name, status, detail, fix }));
  }
}
