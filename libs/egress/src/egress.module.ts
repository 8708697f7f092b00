import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { OwnerSecretsModule } from '#libs/secrets';
import { AllowedAddress } from './allowed-address.entity.js';
import { Allowances } from './allowances.service.js';
import { HttpAreaProvider } from './http.area.js';
import { SecretAuth } from './secret-auth.service.js';

@Module({
  imports: [TypeOrmModule.forFeature([AllowedAddress]), OwnerSecretsModule],
  providers: [Allowances, HttpAreaProvider, SecretAuth],
  exports: [Allowances, HttpAreaProvider],
})
export class EgressModule {}
